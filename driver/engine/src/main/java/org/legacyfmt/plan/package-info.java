/** The physical plan: what the planner hands to the engine. */
package org.legacyfmt.plan;
