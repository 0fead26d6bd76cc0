/** Turns the text that SQLite 1.0 stores into typed vectors, where that loses nothing. */
package org.legacyfmt.sqlite1.typing;
