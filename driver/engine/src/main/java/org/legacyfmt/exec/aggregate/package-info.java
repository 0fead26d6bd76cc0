/** GROUP BY and DISTINCT: a table of groups on each lane, merged at the end or partitioned to disk. */
package org.legacyfmt.exec.aggregate;
