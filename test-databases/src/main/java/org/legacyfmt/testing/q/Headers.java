package org.legacyfmt.testing.q;

/** The headers of column files. Their length does not depend on the count. */
final class Headers {
    static final int ENUMERATION = 20;
    static final int ANYMAP = 77;
    static final int PAGE = 4096;

    private static final int SHORT = 16;

    private Headers() {}

    static byte[] vector(Generation generation, int type, int attribute, long count) {
        if (generation == Generation.V2) {
            return version2(new ByteOutput().octets(0xff, ' '), type, attribute, count);
        }
        return ending(new ByteOutput().octets(0xfe, ' ', type, attribute), generation, attribute, count);
    }

    static byte[] enumeration(WriterSettings settings, String domain, int attribute, long count) {
        Generation generation = settings.generation();
        if (generation.isPaged()) {
            ByteOutput sink = new ByteOutput().octets(0xfd, ' ').padTo(SHORT).name(domain, settings.charset());
            return ending(
                    sink.padTo(PAGE - SHORT).octets(0xfd, 0, ENUMERATION, attribute), generation, attribute, count);
        }
        ByteOutput sink = new ByteOutput()
                .octets(generation == Generation.V2 ? 0xff : 0xfe)
                .bytes(domain.getBytes(settings.charset()));
        if (generation == Generation.V2) {
            return version2(sink, 0, attribute, count);
        }
        long attributeOffset = (sink.size() + 5) / Long.BYTES * Long.BYTES + 3;
        return ending(sink.padTo(attributeOffset).octets(attribute), generation, attribute, count);
    }

    static byte[] anymap(Generation generation, long count) {
        return ending(page().octets(0xfd, 1, ANYMAP, 0), generation, 0, count);
    }

    static byte[] anymapItems() {
        return page().octets(0xfd, 0, ElementType.BYTE.code).padTo(PAGE).toArray();
    }

    private static ByteOutput page() {
        return new ByteOutput().octets(0xfd, ' ').padTo(PAGE - SHORT);
    }

    private static byte[] ending(ByteOutput sink, Generation generation, int attribute, long count) {
        boolean counted = generation != Generation.V4 || attribute >= ColumnSpec.UNIQUE;
        return sink.align(Long.BYTES).number(counted ? count : 0, Long.BYTES).toArray();
    }

    private static byte[] version2(ByteOutput sink, int type, int attribute, long count) {
        return sink.padTo(Long.BYTES)
                .number(type, 2)
                .number(attribute, 2)
                .number(count, Integer.BYTES)
                .toArray();
    }
}
