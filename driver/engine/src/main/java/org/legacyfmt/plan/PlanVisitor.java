package org.legacyfmt.plan;

/** Code that must say something about every kind of node. No method has a default, so a new node cannot be missed. */
public interface PlanVisitor<R> {
    R visitScan(Plan.Scan node);

    R visitValues(Plan.Values node);

    R visitFilter(Plan.Filter node);

    R visitProject(Plan.Project node);

    R visitAggregate(Plan.Aggregate node);

    R visitGroupingSets(Plan.GroupingSets node);

    R visitJoin(Plan.Join node);

    R visitAsofJoin(Plan.AsofJoin node);

    R visitCorrelate(Plan.Correlate node);

    R visitSort(Plan.Sort node);

    R visitLimit(Plan.Limit node);

    R visitWindow(Plan.Window node);

    R visitUnion(Plan.Union node);

    R visitUnnest(Plan.Unnest node);

    R visitRecursion(Plan.Recursion node);

    R visitWorkTable(Plan.WorkTable node);

    R visitWith(Plan.With node);

    R visitCteScan(Plan.CteScan node);
}
