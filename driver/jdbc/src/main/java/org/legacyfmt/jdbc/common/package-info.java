/** What all JDBC objects share: errors, warnings and the driver's version. */
package org.legacyfmt.jdbc.common;
