"""A host whose database is not where the settings point is told so, even in a quiet log."""


async def test_only_a_start_with_no_database_warns_of_it(stopped):
    stopped.environment["CODEBREAKER_LOG_LEVEL"] = "WARNING"
    stopped.environment.pop("STANDIN_CLOCKS")  # with it, `start` waits for a line at level INFO
    for _ in range(2):
        await stopped.start()
        await stopped.stop()
        assert stopped.log.count(f"There is no database at {stopped.database} yet") == 1
