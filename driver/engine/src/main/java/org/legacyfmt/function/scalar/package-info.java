/**
 * The built-in functions by name. A new one is described in its family, and a new family is listed in {@code
 * Functions}.
 */
package org.legacyfmt.function.scalar;
