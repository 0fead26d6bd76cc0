/** Regular expressions and SIMILAR TO. */
package org.legacyfmt.function.regex;
