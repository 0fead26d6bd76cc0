/** Tickerplant logs as tables: which messages make one table, and what its columns are called. */
package org.legacyfmt.q.log;
