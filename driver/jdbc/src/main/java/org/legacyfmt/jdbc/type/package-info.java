/** How SQL types appear in JDBC, and how their values convert to and from Java's classes. */
package org.legacyfmt.jdbc.type;
