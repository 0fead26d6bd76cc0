/** SQL types, and single values of them. */
package org.legacyfmt.core.type;
