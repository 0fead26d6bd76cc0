package org.legacyfmt.hyper.storage;

/** The key of an object in the directory. */
record ObjectId(int category, int relation, int block, int index) {
    private static final int CATALOGS = 2;
    private static final int HEADERS = 3;
    private static final int BLOCKS = 4;
    private static final int DELETED_RANGES = 5;
    private static final int SAMPLES = 6;
    private static final int INDEXES = 7;

    static final ObjectId CATALOG = new ObjectId(CATALOGS, 0, 0, 0);

    static ObjectId header(int relation) {
        return new ObjectId(HEADERS, relation, 0, 0);
    }

    static ObjectId deletedRanges(int relation) {
        return new ObjectId(DELETED_RANGES, relation, 0, 0);
    }

    static ObjectId sample(int relation) {
        return new ObjectId(SAMPLES, relation, 0, 0);
    }

    static ObjectId plainBlock(int relation, int block) {
        return new ObjectId(BLOCKS, relation, block, 0);
    }

    static ObjectId column(int relation, int block, int column) {
        return new ObjectId(BLOCKS, relation, block, column + 1);
    }

    boolean isSampleOrIndex() {
        return category == SAMPLES || category == INDEXES;
    }

    /** A record's own hash would give the same value to many pairs of block and column. */
    @Override
    public int hashCode() {
        return ((relation * 8 + category) * 1_000_003 + block) * 8191 + index;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ObjectId id
                && category == id.category
                && relation == id.relation
                && block == id.block
                && index == id.index;
    }
}
