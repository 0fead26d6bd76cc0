/**
 * Reads SQL text. The tokens are first respelled, so that Calcite's parser takes what PostgreSQL and DuckDB users type
 * and reserves few words.
 */
package org.legacyfmt.sql.syntax;
