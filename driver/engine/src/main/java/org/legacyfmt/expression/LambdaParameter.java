package org.legacyfmt.expression;

import org.legacyfmt.core.type.DataType;

/**
 * A parameter of a lambda, while its body is being bound. It never reaches the engine.
 *
 * @param owner tells the parameters of nested lambdas apart
 */
public record LambdaParameter(Object owner, int index, DataType type) implements Expression {}
