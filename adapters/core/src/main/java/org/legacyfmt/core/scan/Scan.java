package org.legacyfmt.core.scan;

import java.util.List;

/**
 * A planned scan.
 *
 * @param parts those that the filters could not rule out, in storage order
 * @param description what was pruned or will be looked up, for EXPLAIN: {@code 3 of 250 partitions}
 */
public record Scan(List<? extends Part> parts, String description) {}
