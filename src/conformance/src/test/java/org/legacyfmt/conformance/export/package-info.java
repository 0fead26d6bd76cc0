/** Exports databases, reads the files back with other engines, and compares every value with what JDBC gives. */
package org.legacyfmt.conformance.export;
