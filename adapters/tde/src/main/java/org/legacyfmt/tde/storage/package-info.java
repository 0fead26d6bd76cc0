/** Reads the bytes of a {@code .tde} file, as {@code docs/formats/tde.md} describes them. It knows no Calcite. */
package org.legacyfmt.tde.storage;
