using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;
using Attune.Interop;

namespace Attune
{
    // The hottest calls are inlined, so that a caller's loop sets up its frame for native calls only once.
    public sealed unsafe partial class HateWorld
    {
        /// <summary>The value with every effect counted.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double GetCurrent(ulong actor, GameplayTag attribute) =>
            Get(actor, attribute, Native.ATTUNE_FIELD_CURRENT);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double GetBase(ulong actor, GameplayTag attribute) => Get(actor, attribute, Native.ATTUNE_FIELD_BASE);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double GetMin(ulong actor, GameplayTag attribute) => Get(actor, attribute, Native.ATTUNE_FIELD_MIN);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double GetMax(ulong actor, GameplayTag attribute) => Get(actor, attribute, Native.ATTUNE_FIELD_MAX);

        /// <summary>Sets the permanent value, which effects then modify.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void SetBase(ulong actor, GameplayTag attribute, double value) =>
            Check(Native.attune_attribute_set(handle, actor, attribute.Id, Native.ATTUNE_FIELD_BASE, value));

        /// <summary>Sets the value that is seen, as suits a pool.</summary>
        public void SetCurrent(ulong actor, GameplayTag attribute, double value) =>
            Check(Native.attune_attribute_set(handle, actor, attribute.Id, Native.ATTUNE_FIELD_CURRENT, value));

        public void SetMin(ulong actor, GameplayTag attribute, double value) =>
            Check(Native.attune_attribute_set(handle, actor, attribute.Id, Native.ATTUNE_FIELD_MIN, value));

        public void SetMax(ulong actor, GameplayTag attribute, double value) =>
            Check(Native.attune_attribute_set(handle, actor, attribute.Id, Native.ATTUNE_FIELD_MAX, value));

        /// <summary>Reads one field of many actors in a single call.</summary>
        public void GetValues(
            ReadOnlySpan<ulong> actors, GameplayTag attribute, Span<double> values, HateField field = HateField.Current)
        {
            Arguments.OnePerActor(values.Length, actors.Length, nameof(values));
            fixed (ulong* who = actors)
            fixed (double* items = values)
                Check(Native.attune_attribute_get_batch(
                    handle, who, (uint)actors.Length, attribute.Id, (uint)field, items));
        }

        /// <summary>Sets one field of many actors in a single call.</summary>
        public void SetValues(
            ReadOnlySpan<ulong> actors, GameplayTag attribute, ReadOnlySpan<double> values,
            HateField field = HateField.Base)
        {
            Arguments.OnePerActor(values.Length, actors.Length, nameof(values));
            fixed (ulong* who = actors)
            fixed (double* items = values)
                Check(Native.attune_attribute_set_batch(
                    handle, who, (uint)actors.Length, attribute.Id, (uint)field, items));
        }

        /// <summary>
        /// Lends an attribute's whole column to <paramref name="reader"/>, with no copy. Meanwhile a call that could
        /// move it throws (a spawn in a growing world, a load, a restore, a definition), and Dispose frees it
        /// afterwards.
        /// </summary>
        public void ReadColumn<TState>(GameplayTag attribute, ref TState state, ColumnReader<TState> reader)
        {
            Arguments.NotNull(reader, nameof(reader));
            ThrowIfDisposed();
            using (columns.BeginLoan())
            {
                attune_column_view_t view;
                Check(Native.attune_attribute_view(handle, attribute.Id, &view));
                reader(new AttributeColumn(view), ref state);
            }
        }

        /// <summary>Gives one actor an attribute. If the world lacks it, it is declared as an optional pool.</summary>
        public void AddAttribute(ulong actor, GameplayTag attribute, double initial)
        {
            using (columns.BeginMove()) Check(Native.attune_attribute_add(handle, actor, attribute.Id, initial));
        }

        /// <summary>Whether this actor has the attribute.</summary>
        public bool HasAttribute(ulong actor, GameplayTag attribute)
        {
            if (columns.TryHas(actor, attribute.Id, out bool seen, out bool learn)) return seen;
            uint has;
            Check(Native.attune_attribute_has(handle, actor, attribute.Id, &has));
            if (learn && has != 0) columns.Learn(handle, attribute.Id, Native.ATTUNE_FIELD_CURRENT);
            return has != 0;
        }

        /// <summary>Replaces the list's contents with the Current value of each of an actor's attributes.</summary>
        public void GetAttributes(ulong actor, List<NamedValue> results) =>
            Listing.Fill(this, results, (handle, actor), static (of, items, capacity, count) =>
                Native.attune_attribute_list(of.handle, of.actor, (attune_attribute_value_t*)items, capacity, count));

        /// <summary>
        /// Like <see cref="GetAttributes"/>, but without timed modifiers, for <see cref="RestoreAttributes"/>.
        /// </summary>
        public void GetAttributesForSave(ulong actor, List<NamedValue> results) =>
            Listing.Fill(this, results, (handle, actor), static (of, items, capacity, count) =>
                Native.attune_attribute_list_for_save(
                    of.handle, of.actor, (attune_attribute_value_t*)items, capacity, count));

        /// <summary>Sets the named attributes, and fires no trigger.</summary>
        public void RestoreAttributes(ulong actor, ReadOnlySpan<NamedValue> values)
        {
            using (columns.BeginMove())
                fixed (NamedValue* items = values)
                    Check(Native.attune_attribute_restore(
                        handle, actor, (attune_attribute_value_t*)items, (uint)values.Length));
        }

        /// <summary>
        /// Sets <paramref name="maxAttribute"/>, and moves <paramref name="attribute"/> along with it.
        /// </summary>
        public void AdjustForMaxChange(
            ulong actor, GameplayTag attribute, GameplayTag maxAttribute, double newMax, MaxAdjustment adjustment) =>
            Check(Native.attune_attribute_adjust_for_max_change(
                handle, actor, attribute.Id, maxAttribute.Id, newMax, (uint)adjustment));

        /// <summary>
        /// Replaces the list's contents with the base, modifiers and caps that give an attribute its value.
        /// </summary>
        public void Explain(ulong actor, GameplayTag attribute, List<ExplainLine> results) =>
            Listing.Fill(this, results, (handle, actor, attribute.Id), static (of, items, capacity, count) =>
                Native.attune_attribute_explain(
                    of.handle, of.actor, of.Id, (attune_explain_line_t*)items, capacity, count));

        /// <summary>Says why an attribute has its value, one item to a line.</summary>
        public string Explain(ulong actor, GameplayTag attribute) => Encoding.UTF8.GetString(
            Listing.Fetch<byte, (ulong world, ulong actor, ulong attribute)>(this, (handle, actor, attribute.Id),
                static (of, text, capacity, length) =>
                    Native.attune_attribute_explain_text(
                        of.world, of.actor, of.attribute, (byte*)text, capacity, length)));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private double Get(ulong actor, GameplayTag attribute, uint field) =>
            columns.TryReadAsOwner(actor, attribute.Id, field, out double seen) ? seen : Find(actor, attribute, field);

        [MethodImpl(MethodImplOptions.NoInlining)]
        private double Find(ulong actor, GameplayTag attribute, uint field)
        {
            if (columns.TryRead(actor, attribute.Id, field, out double seen, out bool learn)) return seen;
            // The library gives the value, or the reason that there is none.
            double value;
            Check(Native.attune_attribute_get(handle, actor, attribute.Id, field, &value));
            if (learn) columns.Learn(handle, attribute.Id, field);
            return value;
        }
    }
}
