/** Functions of dates, times and intervals. */
package org.legacyfmt.function.time;
