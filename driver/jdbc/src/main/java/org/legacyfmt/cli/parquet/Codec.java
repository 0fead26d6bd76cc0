package org.legacyfmt.cli.parquet;

/** How the pages of a Parquet file are compressed. */
public enum Codec {
    SNAPPY,
    ZSTD
}
