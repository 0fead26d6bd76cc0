/** Reads the bytes of Hyper files and packages. {@code docs/formats/hyper.md} gives the layout. */
package org.legacyfmt.hyper.storage;
