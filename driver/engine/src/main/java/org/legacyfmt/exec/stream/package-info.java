/** The operators that pass rows on as they come. */
package org.legacyfmt.exec.stream;
