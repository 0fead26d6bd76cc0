/** Functions of text and bytes, and LIKE. */
package org.legacyfmt.function.text;
