/** {@link java.sql.DatabaseMetaData}: what the driver can do, and what the catalogs hold. */
package org.legacyfmt.jdbc.metadata;
