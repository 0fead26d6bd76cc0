/** Columns of values on primitive arrays. {@link org.legacyfmt.core.type.Kind} says which vector holds which type. */
package org.legacyfmt.core.vector;
