/**
 * Blocks of rows whose columns stay lightly compressed in memory (constant, dictionary and frame of reference, as in
 * the Data Blocks paper), and the scan that filters them on their codes. Columnar formats decode into these.
 */
package org.legacyfmt.core.block;
