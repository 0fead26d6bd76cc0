/** The scalar functions, a family to a file. Each states its forms to the {@link org.legacyfmt.function.scalar.Library}. */
package org.legacyfmt.function.scalar;
