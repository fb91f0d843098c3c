using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Attune.Interop
{
    /// <summary>
    /// The only managed code that the library calls. IL2CPP needs these methods to be static and marked. They find
    /// their world by its handle, so a late callback finds nothing rather than freed memory. An exception cannot
    /// unwind through the library, so it waits here for the native call that ran the handler to return.
    /// </summary>
    internal static unsafe class Callbacks
    {
        // The fields keep the delegates alive for as long as the library may hold their addresses.
        private static readonly attune_event_callback_t EventDelegate = OnEvent;
        private static readonly attune_log_callback_t LogDelegate = OnLog;
        private static readonly attune_pre_change_hook_t PreChangeDelegate = OnPreChange;
        private static readonly attune_magnitude_hook_t MagnitudeDelegate = OnMagnitude;
        private static readonly attune_parallel_for_t ParallelForDelegate = OnParallelFor;

        internal static readonly IntPtr Event = Marshal.GetFunctionPointerForDelegate(EventDelegate);
        internal static readonly IntPtr Log = Marshal.GetFunctionPointerForDelegate(LogDelegate);
        internal static readonly IntPtr PreChange = Marshal.GetFunctionPointerForDelegate(PreChangeDelegate);
        internal static readonly IntPtr Magnitude = Marshal.GetFunctionPointerForDelegate(MagnitudeDelegate);
        internal static readonly IntPtr ParallelFor = Marshal.GetFunctionPointerForDelegate(ParallelForDelegate);

        [ThreadStatic] private static List<Exception> thrown;

        /// <summary>
        /// Takes what handlers threw during this thread's innermost native call, or null. A callback takes them too
        /// while it runs, so that a call made by one handler does not rethrow the exception of another.
        /// </summary>
        internal static List<Exception> TakeThrown()
        {
            List<Exception> taken = thrown;
            if (taken != null) thrown = null;
            return taken;
        }

        [MonoPInvokeCallback(typeof(attune_event_callback_t))]
        private static void OnEvent(void* user, ulong handle, attune_event_t* raised)
        {
            using var call = new Call(AttuneRuntime.Find(handle));
            try
            {
                call.World?.Deliver(unchecked((uint)user), *(WorldEvent*)raised);
            }
            catch (Exception exception)
            {
                call.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(attune_log_callback_t))]
        private static void OnLog(void* user, byte* message, uint length)
        {
            using var call = new Call(AttuneRuntime.FindBySerial((int)user));
            try
            {
                call.World?.Log(Encoding.UTF8.GetString(message, (int)length));
            }
            catch (Exception exception)
            {
                call.Keep(exception);
            }
        }

        [MonoPInvokeCallback(typeof(attune_pre_change_hook_t))]
        private static double OnPreChange(void* user, ulong handle, ulong actor, ulong attribute, double attempted)
        {
            using var call = new Call(AttuneRuntime.Find(handle));
            try
            {
                return call.World?.PreChange?.Invoke(actor, attribute, attempted) ?? attempted;
            }
            catch (Exception exception)
            {
                call.Keep(exception);
                return attempted;
            }
        }

        [MonoPInvokeCallback(typeof(attune_magnitude_hook_t))]
        private static double OnMagnitude(void* user, ulong handle, attune_magnitude_query_t* query)
        {
            using var call = new Call(AttuneRuntime.Find(handle));
            try
            {
                return call.World?.Magnitude?.Invoke(*(MagnitudeQuery*)query) ?? query->magnitude;
            }
            catch (Exception exception)
            {
                call.Keep(exception);
                return query->magnitude;
            }
        }

        [MonoPInvokeCallback(typeof(attune_parallel_for_t))]
        private static void OnParallelFor(void* user, uint count, IntPtr job, void* context)
        {
            using var call = new Call(AttuneRuntime.FindBySerial((int)user));
            // The jobs must run even if another thread has just disposed the world.
            JobQueue jobs = call.World?.Jobs ?? new JobQueue(null, 1);
            jobs.Begin(count, job, context);
            try
            {
                jobs.CallHelpers();
            }
            catch (Exception exception)
            {
                call.Keep(exception);
            }
            jobs.Finish();
        }

        private ref struct Call
        {
            internal readonly HateWorld World;
            private List<Exception> kept;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            internal Call(HateWorld world)
            {
                World = world;
                kept = world != null && world.HasHandlerFaults ? TakeThrown() : null;
            }

            internal void Keep(Exception exception)
            {
                if (kept == null)
                {
                    kept = new List<Exception>();
                    World.NoteHandlerFault();
                }
                kept.Add(exception);
            }

            internal void Dispose()
            {
                if (kept != null) thrown = kept;
            }
        }
    }

    /// <summary>IL2CPP and Mono's AOT compiler know this attribute by its name alone, so it needs no engine.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
