using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace Attune.Interop
{
    /// <summary>Turns the library's statuses into exceptions.</summary>
    internal static unsafe class Errors
    {
        /// <summary>For calls that run no handler. The others go through the world's own check.</summary>
        internal static void Check(int status)
        {
            if (status != Native.ATTUNE_OK) throw For(status);
        }

        /// <summary>The exception for the call that has just failed on this thread.</summary>
        internal static Exception For(int status)
        {
            string message = Marshal.PtrToStringUTF8((IntPtr)Native.attune_last_error());
            switch (status)
            {
                case Native.ATTUNE_ERROR_INVALID_WORLD:
                    return new ObjectDisposedException(nameof(HateWorld), message);
                case Native.ATTUNE_ERROR_INVALID_ARGUMENT:
                case Native.ATTUNE_ERROR_INVALID_ACTOR:
                case Native.ATTUNE_ERROR_INVALID_EFFECT:
                case Native.ATTUNE_ERROR_INVALID_DEFINITION:
                case Native.ATTUNE_ERROR_LIMIT:
                    return new ArgumentException(message);
                case Native.ATTUNE_ERROR_UNKNOWN_NAME:
                case Native.ATTUNE_ERROR_MISSING_ATTRIBUTE:
                    return new KeyNotFoundException(message);
                case Native.ATTUNE_ERROR_OUT_OF_RANGE:
                    return new ArgumentOutOfRangeException(null, message);
                case Native.ATTUNE_ERROR_INVALID_DATA:
                    return new InvalidDataException(message);
                default:
                    return new InvalidOperationException(message);
            }
        }
    }
}
