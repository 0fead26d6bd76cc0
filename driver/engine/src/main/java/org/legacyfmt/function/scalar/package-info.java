/** The scalar functions, a family to a file. Each describes its overloads to a {@link org.legacyfmt.function.scalar.FunctionRegistry}. */
package org.legacyfmt.function.scalar;
