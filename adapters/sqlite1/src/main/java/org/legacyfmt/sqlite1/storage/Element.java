package org.legacyfmt.sqlite1.storage;

/** A bucket's entry for one record: its key lies at the address, and its data follows at once. */
public record Element(long address, int hash, int keySize, int dataSize) {
    public long size() {
        return (long) keySize + dataSize;
    }
}
