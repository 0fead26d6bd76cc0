/** Times the packaged driver, through JDBC alone, against native engines on the same data. */
package org.legacyfmt.benchmarks;
