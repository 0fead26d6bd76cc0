/** Functions that write values by a format, and read them by one. */
package org.legacyfmt.function.format;
