package org.legacyfmt.sqlite1.storage;

import java.util.List;

/** Many {@link Element}s as parallel arrays, since a scan meets one for each row. */
record Elements(long[] addresses, int[] hashes, int[] keySizes, int[] dataSizes) {
    Elements(int count) {
        this(new long[count], new int[count], new int[count], new int[count]);
    }

    static Elements of(List<Element> list) {
        Elements elements = new Elements(list.size());
        for (int i = 0; i < list.size(); i++) {
            Element element = list.get(i);
            elements.set(i, element.address(), element.hash(), element.keySize(), element.dataSize());
        }
        return elements;
    }

    int count() {
        return addresses.length;
    }

    long size(int index) {
        return (long) keySizes[index] + dataSizes[index];
    }

    void set(int index, long address, int hash, int keySize, int dataSize) {
        addresses[index] = address;
        hashes[index] = hash;
        keySizes[index] = keySize;
        dataSizes[index] = dataSize;
    }
}
