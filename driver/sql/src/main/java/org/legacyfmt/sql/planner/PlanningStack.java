package org.legacyfmt.sql.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.SqlState;

/** Planning recurses on the plan, and that of a long statement can be deeper than a host's thread has stack for. */
final class PlanningStack {
    private static final int LONGEST_ON_HOST_STACK = 1000;
    private static final long STACK_BYTES = 32L << 20;

    private PlanningStack() {}

    static <T> T run(String sql, Supplier<T> planning) {
        try {
            return sql.length() <= LONGEST_ON_HOST_STACK ? planning.get() : onOwnThread(planning);
        } catch (StackOverflowError e) {
            throw new QueryException(
                    SqlState.TOO_COMPLEX, "The statement is too deeply nested, or has too long a chain of operators");
        }
    }

    /** The wait ends when the planning does, and that checks for cancellation. */
    private static <T> T onOwnThread(Supplier<T> planning) {
        FutureTask<T> task = new FutureTask<>(planning::get);
        Thread thread = new Thread(null, task, "legacyfmt-planner", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        Uninterruptibles.joinUninterruptibly(thread);
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(task));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }
}
