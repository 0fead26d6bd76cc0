package org.legacyfmt.hyper.storage;

/** The key of an object in the directory. */
record ObjectId(int category, int relation, int block, int index) {
    static final ObjectId CATALOG = new ObjectId(2, 0, 0, 0);

    static ObjectId header(int relation) {
        return new ObjectId(3, relation, 0, 0);
    }

    static ObjectId deletedRanges(int relation) {
        return new ObjectId(5, relation, 0, 0);
    }

    static ObjectId plainBlock(int relation, int block) {
        return new ObjectId(4, relation, block, 0);
    }

    static ObjectId column(int relation, int block, int column) {
        return new ObjectId(4, relation, block, column + 1);
    }

    boolean isSampleOrIndex() {
        return category == 6 || category == 7;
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
