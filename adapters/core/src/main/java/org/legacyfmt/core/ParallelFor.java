package org.legacyfmt.core;

import java.util.function.IntConsumer;

/** Lends a connection's threads to work that an adapter must do before a scan, such as finding a table's types. */
public interface ParallelFor {
    ParallelFor SERIAL = (tasks, cancellation, task) -> {
        for (int number = 0; number < tasks; number++) {
            cancellation.check();
            task.accept(number);
        }
    };

    /** Runs the tasks numbered from 0 in any order, and returns once all have ended or throws what one has thrown. */
    void run(int tasks, Cancellation cancellation, IntConsumer task);
}
