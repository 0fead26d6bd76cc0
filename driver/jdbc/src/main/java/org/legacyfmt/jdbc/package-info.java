/** The driver, its connections and its statements. Only {@link java.sql.SQLException} leaves them. */
package org.legacyfmt.jdbc;
