package org.legacyfmt.core;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Carries a verification on past each fault. One that several checks run into is reported once. For one thread. */
public final class Faults {
    private final Consumer<FormatException> listener;
    private final Set<String> reported = new HashSet<>();

    public Faults(Consumer<FormatException> listener) {
        this.listener = listener;
    }

    /** Runs a check, and reports the fault that ends it, if any. */
    public void check(Runnable check) {
        try {
            check.run();
        } catch (FormatException fault) {
            report(fault);
        }
    }

    public void report(FormatException fault) {
        if (reported.add(String.valueOf(fault.getMessage()))) {
            listener.accept(fault);
        }
    }
}
