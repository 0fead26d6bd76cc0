/** Functions of arrays and rows, and series. */
package org.legacyfmt.function.array;
