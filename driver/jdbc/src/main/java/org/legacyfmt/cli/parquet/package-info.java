/** Writes Parquet with parquet-java's column and file writers, which need no Hadoop class at run time. */
package org.legacyfmt.cli.parquet;
