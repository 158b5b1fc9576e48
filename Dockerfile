FROM python:3.13-slim AS build
WORKDIR /src
COPY requirements.txt ./
RUN python -m venv /opt/codebreaker \
    && /opt/codebreaker/bin/pip install --no-cache-dir -r requirements.txt
# By name, so that no .env, config.toml or database can come along.
COPY pyproject.toml README.md ./
COPY bot bot
COPY cogs cogs
COPY engine engine
RUN /opt/codebreaker/bin/pip install --no-cache-dir --no-deps .
# Building the dictionaries here spares a small host the memory, and the first word game the wait.
RUN /opt/codebreaker/bin/python -m bot.solving /opt/codebreaker/dictionaries

FROM python:3.13-slim
COPY --from=build /opt/codebreaker /opt/codebreaker
# A new named volume takes the owner of the folder that it covers.
RUN install -d -o 10001 -g 10001 -m 700 /data
ENV PATH=/opt/codebreaker/bin:$PATH CODEBREAKER_DATABASE=/data/codebreaker.db
# With no volume at /data, this has the bot refuse to create a database that would be discarded.
# There is no VOLUME line, as Railway rejects one.
ENV CODEBREAKER_IN_IMAGE=1
ENV DICTIONARY_CACHE=/opt/codebreaker/dictionaries
USER 10001:10001
WORKDIR /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["codebreaker", "status"]
# Arguments go to `codebreaker`, but for the Procfile's `python -m bot`, which Dokku passes here.
ENTRYPOINT ["sh", "-c", "[ \"$1\" = python ] || set -- codebreaker \"$@\"; exec \"$@\"", "sh"]
