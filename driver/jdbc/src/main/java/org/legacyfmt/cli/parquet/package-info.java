/** Writes Parquet. Pages are encoded here from whole vectors, and parquet-java makes the file of them, which needs no Hadoop class at run time. */
package org.legacyfmt.cli.parquet;
