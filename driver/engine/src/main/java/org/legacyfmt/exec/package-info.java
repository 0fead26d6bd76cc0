/**
 * Runs plans, in batches of columns, on several threads and within a memory limit.
 *
 * <h2>Flow</h2>
 *
 * Execution is morsel-driven. Starting an operator gives a {@link org.legacyfmt.exec.flow.Source} of <em>morsels</em>:
 * pieces of its result, in order, that threads can read side by side. A scan's morsels are its table's splits. Filters,
 * projections and join probes wrap the morsels of their input, so one thread takes a batch through all of them while it
 * is in the processor's cache. Columns are decoded only when asked for, and only for the rows still wanted (late
 * materialisation). Sorts, groupings and the build sides of joins consume their input as they start, through a {@link
 * org.legacyfmt.exec.flow.Pipeline}. Its <em>lanes</em> are the threads that the process's {@link
 * org.legacyfmt.exec.flow.Scheduler} allows it, each with state of its own.
 *
 * <h2>One result, however it is computed</h2>
 *
 * Threads take morsels as they come, and what spills depends on other statements, so no result may depend on either.
 * Each row has a <em>position</em>, made of its morsel's number and its place there. Positions break the ties of sorts,
 * put groups in order of first appearance, and restore the order of a join that has spilled. Sums are exact until they
 * are rounded once at the end, so the order of their terms does not matter.
 *
 * <h2>Memory and cleaning up</h2>
 *
 * Whatever grows with the data holds a {@link org.legacyfmt.exec.memory.Reservation}, and spills, waits or fails when
 * that is refused. Threads, reservations and spill files belong to a tree of {@link org.legacyfmt.exec.flow.Scope}s, so
 * closing one ends all the work beneath it.
 *
 * <h2>Adding an operator</h2>
 *
 * Add its record to {@link org.legacyfmt.plan.Plan} and its method to {@link org.legacyfmt.plan.PlanVisitor}. The
 * compiler then names each pass that must say what it does with it, and {@code Operators}, which starts it.
 */
package org.legacyfmt.exec;
