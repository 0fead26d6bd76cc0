/* Queries on the tables of create-events.sql that no tuning has seen. Once one has guided a change, move it to events.sql. */
