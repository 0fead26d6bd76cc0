package org.legacyfmt.tde.storage;

/** How a data stream is encoded. */
enum CellEncoding {
    NONE(-1),
    RLE(-1),
    FOR(0),
    DELTA(1),
    DICT(2),
    AFFINE(3);

    /** The number by which the header of a bit-packed stream repeats its encoding. */
    final int algorithm;

    CellEncoding(int algorithm) {
        this.algorithm = algorithm;
    }

    static CellEncoding of(PropertyMap properties) {
        if (!properties.has("encoding")) {
            return NONE;
        }
        return switch (properties.text("encoding")) {
            case "rle" -> RLE;
            case "for" -> FOR;
            case "delta" -> DELTA;
            case "dict" -> DICT;
            case "affine" -> AFFINE;
            default -> throw properties.unsupported("encoding");
        };
    }
}
