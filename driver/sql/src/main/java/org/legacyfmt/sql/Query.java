package org.legacyfmt.sql;

import java.util.List;
import org.legacyfmt.plan.Plan;

/** A statement that is ready to run. */
public record Query(Plan plan, List<ResultColumn> columns) {}
