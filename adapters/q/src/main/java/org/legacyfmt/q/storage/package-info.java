/** Reads q's files and folders. Nothing here knows of Calcite or JDBC. */
package org.legacyfmt.q.storage;
