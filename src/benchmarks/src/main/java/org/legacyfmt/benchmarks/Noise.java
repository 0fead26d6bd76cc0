package org.legacyfmt.benchmarks;

/** Numbers that look random but follow from a row's number, alike in Java and in the SQL of both peers. */
final class Noise {
    private static final long PRIME = 2_147_483_647;
    private static final long MULTIPLIER = 48_271;
    private static final long STREAM_STEP = 104_729_131;

    private Noise() {}

    /** From 0 up to {@code bound}. Each stream is independent of the others. */
    static long of(long row, int stream, long bound) {
        long seed = (row * MULTIPLIER + stream * STREAM_STEP) % PRIME;
        return (seed * seed % PRIME) * ((seed + row) % PRIME) % PRIME % bound;
    }

    /** The same for the BIGINT column {@code i}. */
    static String sql(int stream, long bound) {
        String seed = "((i * " + MULTIPLIER + " + " + stream * STREAM_STEP + ") % " + PRIME + ")";
        return "((S * S % P) * ((S + i) % P) % P % ".replace("S", seed).replace("P", String.valueOf(PRIME)) + bound
                + ")";
    }
}
