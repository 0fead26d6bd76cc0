/* Queries on the tables of create-ticks.sql that no tuning has seen. Once one has guided a change, move it to ticks.sql. */
