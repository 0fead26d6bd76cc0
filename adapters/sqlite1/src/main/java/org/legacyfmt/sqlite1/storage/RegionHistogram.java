package org.legacyfmt.sqlite1.storage;

import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.FormatException;

/**
 * How many records start in each region of a file.
 *
 * <p>Neighbours in the hash table lie far apart on disk. So files are read in the order of addresses, a region at a
 * time, and never in the order of hashes.
 */
final class RegionHistogram {
    static final int REGION_SIZE = 2 << 20;

    private static final long MAX_FILE_SIZE = 1L << 40;

    private final int[] counts;
    private long total;

    RegionHistogram(GdbmFile file, Cancellation cancellation) {
        if (file.data().size() > MAX_FILE_SIZE) {
            throw FormatException.overLimit(file.data().path(), "it is larger than 1 TiB");
        }
        counts = new int[regionOf(file.data().size()) + 1];
        file.forEachElement(cancellation, element -> {
            if (++counts[regionOf(element.address())] > REGION_SIZE) {
                throw FormatException.damaged(file.data().path(), element.address(), "records overlap");
            }
            total++;
        });
    }

    static int regionOf(long address) {
        return (int) (address / REGION_SIZE);
    }

    int regions() {
        return counts.length;
    }

    int count(int region) {
        return counts[region];
    }

    long total() {
        return total;
    }
}
