using System.Runtime.CompilerServices;

namespace Attune.Interop
{
    /// <summary>One world's views, by attribute and field. <see cref="ColumnCache"/> guards it.</summary>
    internal unsafe struct ViewTable
    {
        private Entry[] entries;
        private int count;

        /// <summary>Any view, since each shows who is in every slot. It has no slots if there is none.</summary>
        internal attune_column_view_t Actors;

        internal static ViewTable Create() => new ViewTable { entries = new Entry[16] };

        /// <summary>Gives an unused entry, whose view has no slots, if the field was never stored.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ref Entry Find(ulong attribute, uint field)
        {
            // The table is at most half full, and a tag is already a good hash.
            Entry[] table = entries;
            int mask = table.Length - 1;
            for (int index = unchecked((int)(attribute + field)) & mask; ; index = (index + 1) & mask)
            {
                ref Entry entry = ref table[index];
                if ((entry.Attribute == attribute && entry.Field == field) || entry.Attribute == 0) return ref entry;
            }
        }

        internal void Store(in Entry entry)
        {
            if (count * 2 >= entries.Length)
            {
                Entry[] smaller = entries;
                entries = new Entry[smaller.Length * 2];
                foreach (Entry kept in smaller)
                    if (kept.Attribute != 0) Find(kept.Attribute, kept.Field) = kept;
            }
            ref Entry place = ref Find(entry.Attribute, entry.Field);
            if (place.Attribute == 0) count++;
            place = entry;
            if (entry.View.column.slots != 0) Actors = entry.View.column;
        }

        /// <summary>Drops every pointer, but keeps the count of reads.</summary>
        internal void ForgetViews()
        {
            for (int i = 0; i < entries.Length; i++) entries[i].View = default;
            Actors = default;
        }

        internal struct Entry
        {
            internal ulong Attribute;
            internal uint Field;

            /// <summary>How many more reads go to the library before the view is asked for.</summary>
            internal uint ReadsToWait;

            internal attune_field_view_t View;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            internal readonly bool TryRead(ulong actor, ref double value)
            {
                uint slot = unchecked((uint)actor);
                if (!AttributeColumn.Holds(View.column, actor)) return false;
                if (View.elsewhere != null && AttributeColumn.IsSet(View.elsewhere, slot)) return false;
                value = AttributeColumn.Read(View.column, slot);
                return true;
            }
        }
    }
}
