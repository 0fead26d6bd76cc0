package org.legacyfmt.hyper.storage;

/**
 * How stored values are presented.
 *
 * @param geographyAsText well-known text rather than the stored bytes
 * @param collated whether text columns carry their stored collation
 */
public record ReadOptions(boolean geographyAsText, boolean collated) {}
