/** Reads the zip file of a package. */
package org.legacyfmt.packages.storage;
