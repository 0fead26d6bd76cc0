package org.legacyfmt.core;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call that the JIT compiler does not inline. Code that hands batches on runs once for 2,048 rows, so inlining gains
 * it nothing. Yet the compiler would copy every loop beneath it into each such caller, again for each new type that it meets
 * there, while the loops themselves wait their turn. Queries are then slow for their first seconds.
 *
 * <p>The compiler cannot tell what an array holds at an index that it does not know, and a call site that all callers share
 * sees too many types to guess one.
 */
public final class InliningBarrier {
    @SuppressWarnings({"FieldCanBeFinal", "NonFinalStaticField"})
    private static int zero;

    private InliningBarrier() {}

    @SuppressWarnings("unchecked")
    public static <T extends @Nullable Object> T call(Supplier<T> work) {
        Supplier<?>[] hidden = {work};
        return ((Supplier<T>) hidden[zero]).get();
    }

    public static void run(Runnable work) {
        Runnable[] hidden = {work};
        hidden[zero].run();
    }
}
