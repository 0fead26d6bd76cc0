/** SQL's aggregates and window functions, written in terms of the few that the engine has. */
package org.legacyfmt.sql.aggregate;
