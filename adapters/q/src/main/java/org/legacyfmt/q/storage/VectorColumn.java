package org.legacyfmt.q.storage;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.legacyfmt.core.FormatException;
import org.legacyfmt.core.FormatException.Fault;
import org.legacyfmt.core.type.DataType;

/** A column whose elements have a fixed width: a simple vector, or the indices of an enumeration. */
final class VectorColumn extends StoredColumn {
    private final long offset;
    private final QType element;
    private final @Nullable String domain;
    private final VectorAttribute attribute;
    private final boolean indexed;

    /** {@code indexed} says whether the attribute's index follows the elements, which in a serialized value it never does. */
    VectorColumn(
            QFile.Source source,
            long offset,
            long rows,
            QType element,
            @Nullable String domain,
            VectorAttribute attribute,
            boolean indexed) {
        super(source, rows);
        this.offset = offset;
        this.element = element;
        this.domain = domain;
        this.attribute = attribute;
        this.indexed = indexed;
    }

    long offset() {
        return offset;
    }

    @Override
    public QColumnType type(Domains domains, ReadContext context) {
        return QColumnType.atomsOf(valueType(domains));
    }

    @Override
    public VectorAttribute attribute() {
        return attribute;
    }

    @Override
    public Optional<String> domain() {
        return Optional.ofNullable(domain);
    }

    @Override
    public VectorReader open(ColumnTarget target) {
        return new VectorReader(source().open(target.context()), offset, element.width(), () -> decoder(target));
    }

    @Override
    public List<RowRange> lookUp(ValueFilter filter, ColumnTarget target) {
        if (isSearchable(target)) {
            try (VectorReader reader = open(target)) {
                return List.of(SortedSearch.find(reader, rows(), filter));
            }
        }
        if (indexed) {
            try (QFile file = source().open(target.context())) {
                return index(file, target).flatMap(index -> index.find(filter)).orElse(super.lookUp(filter, target));
            }
        }
        return super.lookUp(filter, target);
    }

    @Override
    void verifyAttribute(ColumnTarget target) {
        DataType type = target.type().sqlType();
        try (VectorReader reader = open(target);
                QFile file = source().open(target.context())) {
            OptionalLong stray = isSearchable(target)
                    ? SortedSearch.firstRowOutOfOrder(reader, rows(), type)
                    : index(file, target)
                            .map(index -> index.firstStrayRow(reader, type))
                            .orElse(OptionalLong.empty());
            if (stray.isPresent()) {
                throw new FormatException(
                        Fault.DAMAGED,
                        target.place() + " is marked as " + attribute.qName() + ", which row " + stray.getAsLong()
                                + " contradicts");
            }
        }
    }

    private boolean isSearchable(ColumnTarget target) {
        return attribute == VectorAttribute.SORTED && attribute.servesLookups(target.type());
    }

    private Optional<AttributeIndex> index(QFile file, ColumnTarget target) {
        if (!indexed || attribute == VectorAttribute.UNIQUE) {
            return Optional.empty();
        }
        AttributeIndex.Elements elements = new AttributeIndex.Elements(offset, rows(), element, domain != null);
        return AttributeIndex.locate(file, elements, attribute == VectorAttribute.GROUPED, decoder(target));
    }

    private QType valueType(Domains domains) {
        if (domain == null) {
            return element;
        }
        return domains.isTable(domain) ? QType.LONG : QType.SYMBOL;
    }

    private Decoder decoder(ColumnTarget target) {
        QType stored = valueType(target.domains());
        Decoder decoder = domain != null && stored == QType.SYMBOL
                ? new EnumerationDecoder(element, target.domains().symbols(domain), target.place())
                : Decoder.of(element, target);
        QColumnType wanted = target.type();
        if (wanted.isJson()) {
            return (elements, count) -> Widening.toJson(decoder.decode(elements, count), stored);
        }
        if (!wanted.canShow(QColumnType.atomsOf(stored))) {
            throw target.otherType(stored.qName());
        }
        return (elements, count) -> Widening.widen(decoder.decode(elements, count), stored, wanted.element());
    }
}
