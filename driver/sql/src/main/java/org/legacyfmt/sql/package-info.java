/** What the SQL front end takes and gives. Its entry point is {@code planner.Planner}. */
package org.legacyfmt.sql;
