"""All the SQL. Queries are plain functions of a connection; `Store` decides where they run."""
